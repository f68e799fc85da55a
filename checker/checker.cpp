#include "checker/checker.hpp"
