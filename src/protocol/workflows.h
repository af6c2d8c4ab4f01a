#pragma once

#include "protocol/conversations.h"
#include "protocol/planner.h"

/// A project's capsule, the recipes, and what a turn resulted in.
namespace cere::protocol {

using CapsuleText = json::Text<0, 20'000>;

struct Capsule {
    QString project;
    qint64 revision = 0; ///< 0 if there is none yet. In a save, the one that the edit began from.
    CapsuleText goal;
    CapsuleText decisions;
    CapsuleText constraints;
    CapsuleText nextSteps;
};
BOOST_DESCRIBE_STRUCT(Capsule, (), (project, revision, goal, decisions, constraints, nextSteps))

struct CapsuleRef {
    QString project;
    std::optional<qint64> revision; ///< The latest by default.
};
BOOST_DESCRIBE_STRUCT(CapsuleRef, (), (project, revision))

/// The message that takes a project up again.
inline QString resumption(const Capsule& capsule) {
    auto text =
        u"Let's pick this project up again. These are my notes on it (revision %1)."_s.arg(capsule.revision);
    for (const auto& [heading, part] : {std::pair{"Goal"_L1, capsule.goal.value},
                                        {"Decisions"_L1, capsule.decisions.value},
                                        {"Constraints"_L1, capsule.constraints.value},
                                        {"Next steps"_L1, capsule.nextSteps.value}}) {
        if (!part.isEmpty())
            text += u"\n\n%1:\n%2"_s.arg(heading, part);
    }
    return text;
}

enum class InputType { Text, Choice, Path };
BOOST_DESCRIBE_ENUM(InputType, Text, Choice, Path)

struct RecipeInput {
    QString name;
    QString label;
    InputType type = InputType::Text;
    bool required = false;
    QList<QString> choices; ///< The first is the default.
};
BOOST_DESCRIBE_STRUCT(RecipeInput, (), (name, label, type, required, choices))

struct WorkRecipe {
    QString id;
    QString title;
    qint64 version = 1; ///< Rises with any change of the instructions or inputs.
    QString instructions;
    QList<RecipeInput> inputs;
};
BOOST_DESCRIBE_STRUCT(WorkRecipe, (), (id, title, version, instructions, inputs))

struct RecipeOrder {
    QString recipe;
    QString project;
    QJsonValue inputs; ///< An object with a text for each input that is given.
    std::optional<json::Int<30, 600>> seconds;
    std::optional<QString> conversation; ///< A run needs this, and the preview's `review`.
    std::optional<QString> review;
};
BOOST_DESCRIBE_STRUCT(RecipeOrder, (), (recipe, project, inputs, seconds, conversation, review))

enum class Verification { Unverified, Passed, Failed, Outdated };
BOOST_DESCRIBE_ENUM(Verification, Unverified, Passed, Failed, Outdated)

struct CheckRun {
    QString script;
    qint64 exitCode = 0;
    qint64 endedAt = 0;
};
BOOST_DESCRIBE_STRUCT(CheckRun, (), (script, exitCode, endedAt))

/// A conversation's latest turn.
struct TurnResult {
    QString project;
    qint64 turn = 0;                                      ///< The message that began it.
    State state = State::Idle;                            ///< How the provider ended, which verifies nothing.
    Verification verification = Verification::Unverified; ///< Outdated once a file is newer than a check.
    QList<CheckRun> checks;
    QList<QString> files;    ///< In the project, and written by anyone since the turn began.
    bool moreFiles = false;  ///< The list, or the search, was cut short.
    QList<Message> evidence; ///< Its tool calls and its last reply, shortened.
    QString output;          ///< Of the check that was just run. It is not stored.
};
BOOST_DESCRIBE_STRUCT(TurnResult, (),
                      (project, turn, state, verification, checks, files, moreFiles, evidence, output))

struct CheckOrder {
    QString conversation;
    QString script;
    std::optional<QString> review; ///< The preview's. A run needs it.
};
BOOST_DESCRIBE_STRUCT(CheckOrder, (), (conversation, script, review))

inline constexpr rpc::Method<CapsuleRef, Capsule> getCapsule{"capsule.get", "Gives one folder's capsule."};
inline constexpr rpc::Method<Capsule, Capsule> saveCapsule{
    "capsule.save", "Stores a new revision. An edit of an old one is a conflict."};
inline constexpr rpc::Method<CapsuleRef> removeCapsule{"capsule.remove",
                                                       "Deletes every revision of a capsule."};
inline constexpr rpc::Method<rpc::Nothing, QList<WorkRecipe>> listRecipes{"recipe.list",
                                                                          "Gives the recipes."};
inline constexpr rpc::Method<RecipeOrder, ExactPreview> previewRecipe{
    "recipe.preview", "Checks the inputs, and gives the exact message. Nothing is sent."};
inline constexpr rpc::Method<RecipeOrder, Message> runRecipe{
    "recipe.run", "Sends the previewed message as one turn, which is stopped at the deadline."};
inline constexpr rpc::Method<ConversationRef, TurnResult> getResult{
    "result.get", "Says how the latest turn ended, what was observed, and what has been checked."};
inline constexpr rpc::Method<CheckOrder, ExactPreview> previewCheck{
    "result.preview", "Says what a check would run, and where."};
inline constexpr rpc::Method<CheckOrder, TurnResult> runCheck{
    "result.check",
    "Runs a previewed saved script in the conversation's project, and records its exit code."};

} // namespace cere::protocol
