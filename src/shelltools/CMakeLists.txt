# These run beside every shell, so they link nothing but the C library.
function(cere_shell_tool name)
    add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
    set_target_properties(${name} PROPERTIES COMPILE_WARNING_AS_ERROR ${CERE_WERROR})
endfunction()

cere_shell_tool(cere-report report.cpp delivery.cpp)
cere_shell_tool(cere-run run.cpp delivery.cpp)
cere_shell_tool(cere-telemetry-hooks hooks.cpp)
cere_shell_tool(cere-hook agenthook.cpp)

# The hooks and the programs find one another by this layout.
foreach(shell bash fish zsh)
    configure_file(${PROJECT_SOURCE_DIR}/shell/cere.${shell} ${PROJECT_BINARY_DIR}/share/cere/cere.${shell} COPYONLY)
endforeach()
