cere_qml_module(cere_ui_companion Cere.Companion LINKS cere_ui_controls cere_ui_surfaces)
file(GLOB_RECURSE avatar_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/avatars/*)
list(APPEND avatar_files ${PROJECT_SOURCE_DIR}/assets/motions.json)
qt_add_resources(cere_ui_companion avatars PREFIX /assets BASE ${PROJECT_SOURCE_DIR}/assets FILES ${avatar_files})
