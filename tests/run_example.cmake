# Fails unless PROGRAM prints what the comment after "// Output:" in SOURCE says.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${SOURCE} text)
string(REGEX REPLACE ".*// Output:\n" "" expected "${text}")
string(REPLACE "// " "" expected "${expected}")
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "It printed:\n${printed}\nand should print:\n${expected}")
endif()
