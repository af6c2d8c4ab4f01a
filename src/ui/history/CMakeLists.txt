cere_qml_module(cere_ui_history Cere.History LINKS cere_ui_chat IMPORTS Cere.Controls Cere.Link Cere.Requests)
