set(drivers driver.js driver.py WarmDriver.java)
list(TRANSFORM drivers PREPEND ${CMAKE_CURRENT_LIST_DIR}/drivers/)
gauntlet_embed(gauntlet_runner hosted_driver_files BASE ${CMAKE_CURRENT_LIST_DIR}/drivers
               FILES ${drivers})
