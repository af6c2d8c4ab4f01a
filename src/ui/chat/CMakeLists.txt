cere_qml_module(cere_ui_chat Cere.Chat
    LINKS cere_ui_link cere_ui_companion cere_ui_requests PkgConfig::Md4c
    IMPORTS Cere.Controls Cere.Link Cere.Companion Cere.Requests)
