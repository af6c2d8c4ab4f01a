cere_qml_module(cere_ui_workflows Cere.Workflows LINKS cere_ui_chat IMPORTS Cere.Controls Cere.Link)
