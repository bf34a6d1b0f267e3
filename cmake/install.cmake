# `cmake --install` and the Debian package. The programs find each other and the problems by relative paths.
install(TARGETS judge DESTINATION bin)
if(JUDGE_SERVER)
  install(TARGETS judge-server DESTINATION bin)
endif()
install(DIRECTORY problems reference generators DESTINATION share/judge PATTERN __pycache__ EXCLUDE)
install(DIRECTORY judge/kit DESTINATION include/judge)
install(FILES README.md DESTINATION share/doc/judge)
install(DIRECTORY docs DESTINATION share/doc/judge)

# The program writes these itself, so that they cannot fall behind it.
function(judge_manual form name destination)
  set(path ${PROJECT_BINARY_DIR}/manual/${name})
  add_custom_command(OUTPUT ${path} COMMAND judge manual ${form} > ${path} DEPENDS judge)
  add_custom_target(manual_${form} DEPENDS ${path})
  add_dependencies(product manual_${form})
  install(FILES ${path} DESTINATION ${destination})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual)
add_custom_target(product ALL)
judge_manual(man judge.1 share/man/man1)
judge_manual(bash judge share/bash-completion/completions)
judge_manual(zsh _judge share/zsh/vendor-completions)
judge_manual(fish judge.fish share/fish/vendor_completions.d)

set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The judge project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "grades programs against hidden tests, in a sandbox")
set(CPACK_PACKAGE_DESCRIPTION "Makes hidden tests for programming problems, turns an LMS download into a
gradebook, and runs a classroom autograder.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The bundled problems' generators and references are in C++ and Python.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, python3, python3-openpyxl, tzdata, libjs-codemirror, libjs-katex")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless, nodejs")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nats-server, nginx")
include(CPack)
