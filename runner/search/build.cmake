# The observer goes into other people's programs, so none of this build's own flags apply.
set(observers ${CMAKE_CURRENT_LIST_DIR}/observers)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/observer.o
  COMMAND ${CMAKE_C_COMPILER} -std=gnu11 -O2 -fPIC -ffreestanding -fno-stack-protector -Wall -Wextra
          -I${PROJECT_SOURCE_DIR} -c ${observers}/observer.c -o ${CMAKE_CURRENT_BINARY_DIR}/observer.o
  DEPENDS ${observers}/observer.c ${PROJECT_SOURCE_DIR}/generator/guide/record.h VERBATIM)
gauntlet_embed(gauntlet_runner native_observer_files
  BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${CMAKE_CURRENT_BINARY_DIR}/observer.o)
gauntlet_embed(gauntlet_runner hosted_observer_files BASE ${observers}
  FILES ${observers}/observer.py ${observers}/observer.js ${observers}/GauntletObserver.java)
