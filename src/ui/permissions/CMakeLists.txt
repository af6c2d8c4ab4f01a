cere_qml_module(cere_ui_permissions Cere.Permissions
    LINKS cere_ui_link cere_ui_controls cere_ui_pill
    IMPORTS Cere.Controls Cere.Link)
