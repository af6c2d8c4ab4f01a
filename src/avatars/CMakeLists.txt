cere_module(cere_avatars LINKS cere_base)

# Programs without the art still list the cast, so its names are compiled in.
file(GLOB rigs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/avatars/*/*.rig.json)
foreach(rig IN LISTS rigs)
    file(READ ${rig} description)
    string(JSON name GET "${description}" name)
    cmake_path(GET rig STEM id)
    string(APPEND cast "Member{.id = u\"${id}\", .name = u\"${name}\"},\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rigs})
file(CONFIGURE OUTPUT cast.inc CONTENT "${cast}")
target_include_directories(cere_avatars PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
