cere_qml_module(cere_ui_voice Cere.Voice LINKS cere_ui_chat cere_ui_settings
    IMPORTS Cere.Controls Cere.Link Cere.Settings)
