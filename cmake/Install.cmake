# The programs find one another and their files by the build tree's layout, so that is kept whole under lib/cere,
# and the installation can be moved.
set(cere_home lib/cere)
set(cere_commands cere cere-report cere-run cere-telemetry-hooks)
install(TARGETS ${cere_commands} cere-avatar cere-broker cere-bus cere-gateway cere-hook cere-keeper cere-maintenance
    cere-page cere-ui DESTINATION ${cere_home}/bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share DESTINATION ${cere_home})
foreach(command IN LISTS cere_commands)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    file(CREATE_LINK ../${cere_home}/bin/${command} ${PROJECT_BINARY_DIR}/links/${command} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/links/${command} DESTINATION bin)
endforeach()

add_custom_command(OUTPUT cere.1 COMMAND cere --manual > cere.1 DEPENDS cere)
add_custom_target(cere_manual ALL DEPENDS cere.1)
install(FILES ${PROJECT_BINARY_DIR}/cere.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME cere)
install(FILES packaging/completion.fish DESTINATION share/fish/vendor_completions.d RENAME cere.fish)
set(cere_zsh_folder site-functions)
if(EXISTS /etc/debian_version)
    set(cere_zsh_folder vendor-completions)
endif()
install(FILES packaging/completion.zsh DESTINATION share/zsh/${cere_zsh_folder} RENAME _cere)
foreach(size 48 256)
    install(FILES packaging/cere-${size}.png DESTINATION share/icons/hicolor/${size}x${size}/apps RENAME cere.png)
endforeach()
install(FILES LICENSE DESTINATION share/doc/cere RENAME copyright)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/cere)
install(DIRECTORY docs DESTINATION share/doc/cere)

# These two name the prefix, which is known only when installing. A menu may not have ~/.local/bin on its PATH.
foreach(file cere.desktop cere-broker.service)
    install(CODE "get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
        configure_file(\"${PROJECT_SOURCE_DIR}/packaging/${file}.in\" \"${PROJECT_BINARY_DIR}/${file}\" @ONLY)")
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/cere.desktop DESTINATION share/applications)
install(FILES ${PROJECT_BINARY_DIR}/cere-broker.service DESTINATION share/systemd/user)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cere)
set(CPACK_PACKAGE_CONTACT "The Cere project")
set(CPACK_PACKAGE_DESCRIPTION "An animated character with a chat panel, which runs Codex, Claude Code, Ollama
and API conversations and brings their approvals to the desktop.")
set(CPACK_STRIP_FILES ON)
# With this, the prefix that the desktop entry names is the real one and not the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which the linker does not show.
set(cere_plugins qt6-qpa-plugins qt6-wayland qt6-image-formats-plugins qml6-module-qtqml qml6-module-qtqml-models
    qml6-module-qtqml-workerscript qml6-module-qtquick qml6-module-qtquick-layouts qml6-module-qtquick-templates
    qml6-module-qtquick-window ca-certificates)
find_package(LayerShellQt 6 QUIET)
if(LayerShellQt_FOUND)
    list(APPEND cere_plugins layer-shell-qt)
endif()
list(JOIN cere_plugins ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono, fonts-noto-color-emoji, git, libglib2.0-bin")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "espeak-ng, grim, pulseaudio-utils, wireplumber")
include(CPack)
