cere_qml_module(cere_ui_chat Cere.Chat
    LINKS cere_ui_link cere_ui_companion PkgConfig::Md4c
    IMPORTS Cere.Controls Cere.Link Cere.Companion)
