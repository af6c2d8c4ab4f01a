#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

using ScriptName = json::Text<1, 80>;

/// A program with fixed arguments. No shell ever sees them.
struct ScriptDefinition {
    ScriptName name;
    json::Text<1, 4096> program; ///< A whole path, or a name to look up now in the broker's PATH.
    QList<QString> arguments;
    std::optional<QString> folder;             ///< By default the caller's project, or else the home folder.
    std::optional<json::Int<1, 3600>> seconds; ///< How long it may run. A minute by default.
};
BOOST_DESCRIBE_STRUCT(ScriptDefinition, (), (name, program, arguments, folder, seconds))

struct Script {
    ScriptDefinition definition;
    bool reviewed =
        true; ///< False once its program, or a file among its arguments, has changed since saving.
};
BOOST_DESCRIBE_STRUCT(Script, (), (definition, reviewed))

struct SaveScriptParams {
    ScriptDefinition definition;
    std::optional<QString> replaces; ///< The name of the script that is being edited.
};
BOOST_DESCRIBE_STRUCT(SaveScriptParams, (), (definition, replaces))

struct ScriptRef {
    ScriptName name;
};
BOOST_DESCRIBE_STRUCT(ScriptRef, (), (name))

struct RunScriptParams {
    ScriptName name;
    std::optional<QString> project;
};
BOOST_DESCRIBE_STRUCT(RunScriptParams, (), (name, project))

struct ScriptOutput {
    QString output; ///< Standard output and standard error. Of a long one, the start and the end.
};
BOOST_DESCRIBE_STRUCT(ScriptOutput, (), (output))

/// The program and its arguments on one line, quoted as a shell would need them.
QString commandLine(const ScriptDefinition& definition);

inline constexpr rpc::Method<rpc::Nothing, QList<Script>> listScripts{"script.list",
                                                                      "Gives the saved scripts."};
inline constexpr rpc::Method<SaveScriptParams, Script> saveScript{
    "script.save", "Stores a script, and counts it as reviewed."};
inline constexpr rpc::Method<ScriptRef> removeScript{"script.remove", "Forgets a script. Its program stays."};
inline constexpr rpc::Method<RunScriptParams, ScriptOutput> runScript{
    "script.run", "Runs a script to its end, or until the connection closes. A non-zero exit is an error."};
inline constexpr rpc::Method<ScriptRef> stopScript{"script.stop", "Ends every run of a script."};

inline constexpr rpc::Event<QList<Script>> scriptsChanged{"script.changed", "A script was saved or removed."};

} // namespace cere::protocol
