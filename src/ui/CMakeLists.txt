add_subdirectory(surfaces)
add_subdirectory(controls)
add_subdirectory(link)
add_subdirectory(mood)
add_subdirectory(companion)
add_subdirectory(avatars)
add_subdirectory(requests)
add_subdirectory(chat)
add_subdirectory(history)
add_subdirectory(personality)
add_subdirectory(settings)
add_subdirectory(voice)
add_subdirectory(workspace)

add_library(cere_qml INTERFACE)
target_link_libraries(cere_qml INTERFACE
    cere_ui_controlsplugin cere_ui_linkplugin cere_ui_companionplugin
    cere_ui_chatplugin cere_ui_settingsplugin cere_ui_workspaceplugin)

target_link_libraries(cere_qml INTERFACE cere_ui_avatars cere_ui_avatarsplugin)
target_link_libraries(cere_qml INTERFACE cere_ui_voice cere_ui_voiceplugin)
target_link_libraries(cere_qml INTERFACE cere_ui_requestsplugin cere_ui_historyplugin cere_ui_personalityplugin)

cere_module(cere-ui PROGRAM QUICK LINKS cere_qml cere_ui_workspace cere_ui_surfaces)
target_link_libraries(cere-ui PRIVATE cere_cast)
add_dependencies(cere-ui cere-broker)
