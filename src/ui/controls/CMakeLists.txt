cere_qml_module(cere_ui_controls Cere.Controls LINKS cere_base)
qt_add_resources(cere_ui_controls icons PREFIX /assets BASE ${PROJECT_SOURCE_DIR}/assets
    FILES ${PROJECT_SOURCE_DIR}/assets/icons.svg)
