add_executable(cere-keeper main.cpp)
target_include_directories(cere-keeper PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(cere-keeper PROPERTIES COMPILE_WARNING_AS_ERROR ${CERE_WERROR})
