# Defines foeman::static and foeman::shared. Only Windows looks in `programs`, for the DLL.
function(foeman_import headers libraries programs)
    add_library(foeman::static STATIC IMPORTED)
    add_library(foeman::shared SHARED IMPORTED)
    set_target_properties(foeman::static foeman::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${headers}")

    set(static "${libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}foeman_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
    if(WIN32)
        set(system ntdll userenv ws2_32 dbghelp)
        set_target_properties(foeman::shared PROPERTIES
            IMPORTED_LOCATION "${programs}/foeman_c.dll"
            IMPORTED_IMPLIB "${libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}foeman_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    else()
        set(system m ${CMAKE_DL_LIBS})
        if(NOT ANDROID)
            list(APPEND system pthread)
        endif()
        set_target_properties(foeman::shared PROPERTIES IMPORTED_LOCATION "${libraries}/libfoeman_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
    endif()
    set_target_properties(foeman::static PROPERTIES IMPORTED_LOCATION "${static}" INTERFACE_LINK_LIBRARIES "${system}")
endfunction()
