cere_qml_module(cere_ui_phone Cere.Phone LINKS cere_ui_link cere_ui_controls
    IMPORTS Cere.Controls Cere.Link Cere.Settings)
