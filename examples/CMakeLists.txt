# Each example is a project of its own, which .ci/package builds against the installed package.
# The tests run these two, so they are built here as well, where find_package has nothing to do.
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/baton-config.cmake)
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/baton-config-version.cmake
     "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

add_subdirectory(scalar_products)
add_subdirectory(starter)
