cere_qml_module(cere_ui_memory Cere.Memory LINKS cere_ui_chat IMPORTS Cere.Controls Cere.Link)
