cere_qml_module(cere_ui_agents Cere.Agents LINKS cere_ui_chat IMPORTS Cere.Controls Cere.Link)
