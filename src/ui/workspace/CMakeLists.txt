cere_qml_module(cere_ui_workspace Cere.Workspace
    LINKS cere_ui_chat cere_ui_library cere_ui_settings cere_ui_history cere_ui_personality cere_ui_memory
    IMPORTS Cere.Controls Cere.Link Cere.Companion Cere.Chat Cere.Library Cere.Settings)
