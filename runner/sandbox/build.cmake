# The fork server goes into other people's programs, so none of this build's own flags apply.
set(fork_server ${CMAKE_CURRENT_BINARY_DIR}/fork_server)
file(GLOB fork_server_parts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fork_server/*.h)
add_custom_command(OUTPUT ${fork_server}.o ${fork_server}.so
  COMMAND ${CMAKE_C_COMPILER} -std=gnu11 -O2 -fPIC -ffreestanding -fno-stack-protector -Wall -Wextra
          -c ${CMAKE_CURRENT_LIST_DIR}/fork_server.c -o ${fork_server}.o
  COMMAND ${CMAKE_C_COMPILER} -shared -nostdlib -s ${fork_server}.o -o ${fork_server}.so
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fork_server.c ${fork_server_parts} VERBATIM)
gauntlet_embed(gauntlet_runner fork_server_files
  BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${fork_server}.o ${fork_server}.so)
