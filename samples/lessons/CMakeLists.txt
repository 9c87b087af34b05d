sample_library(lessons)
target_link_libraries(sample_lessons PRIVATE baton_glad) # The last lesson calls GL itself.
baton_embed(sample_lessons lessons::files 8_driver.vert 8_driver.frag ../wave/wave.cuh)
