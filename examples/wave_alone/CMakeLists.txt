add_executable(wave-alone main.cpp)
target_link_libraries(wave-alone PRIVATE sample_wave)
