# Each example is a project of its own, which .ci/package builds against the installed package.
# The tests run these two, so they are built here as well, where find_package has nothing to do.
set(baton_DIR ${CMAKE_CURRENT_BINARY_DIR}/empty-package)
file(CONFIGURE OUTPUT ${baton_DIR}/baton-config.cmake CONTENT "")
file(CONFIGURE OUTPUT ${baton_DIR}/baton-config-version.cmake
     CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

add_subdirectory(scalar_products)
add_subdirectory(starter)
