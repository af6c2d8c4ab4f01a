# All of the cast but Cere, who comes with the companion. Their pages are read only when one is shown.
file(GLOB_RECURSE cast_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/avatars/*)
list(FILTER cast_files EXCLUDE REGEX "/assets/avatars/cere/")
add_library(cere_cast STATIC ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(cere_cast PRIVATE Qt6::Core)
qt_add_resources(cere_cast cast PREFIX /assets BASE ${PROJECT_SOURCE_DIR}/assets FILES ${cast_files})

add_subdirectory(loading)
add_subdirectory(tool)
cere_qml_module(cere_ui_avatars Cere.Avatars LINKS cere_avatar_loading cere_ui_link
    IMPORTS Cere.Controls Cere.Link)
