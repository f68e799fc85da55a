#pragma once

#include "runner/language/words.hpp"
