#pragma once

#include "protocol/rpc/declarations.h"

/// The offline tools: notes and tasks, the calculator, routines and profiles.
namespace cere::protocol {

struct PlannerNote {
    QString id;
    bool task = false;
    bool done = false;
    qint64 revision = 0;
    QString text;
};
BOOST_DESCRIBE_STRUCT(PlannerNote, (), (id, task, done, revision, text))

struct NoteEdit {
    std::optional<QString> id;      ///< Absent for a new one.
    std::optional<qint64> revision; ///< The one that was read. New text for an old note needs it.
    std::optional<json::Text<0, 20'000>> text;
    std::optional<bool> task;
    std::optional<bool> done;
    std::optional<bool> remove;
};
BOOST_DESCRIBE_STRUCT(NoteEdit, (), (id, revision, text, task, done, remove))

struct Sum {
    json::Text<0, 500> text;
};
BOOST_DESCRIBE_STRUCT(Sum, (), (text))

struct Routine {
    QString name;
    QList<QString> steps; ///< Each is app, open, workspace, timer, profile or script, and then its argument.
};
BOOST_DESCRIBE_STRUCT(Routine, (), (name, steps))

struct RoutineRef {
    QString name;
    std::optional<QString> review; ///< The preview's. A run needs it.
};
BOOST_DESCRIBE_STRUCT(RoutineRef, (), (name, review))

/// Exactly what will be done or sent.
struct ExactPreview {
    QString text;
    QString review; ///< Changes whenever what would be done does.
};
BOOST_DESCRIBE_STRUCT(ExactPreview, (), (text, review))

enum class DeskProfile { Normal, Focus, Gaming, Presentation };
BOOST_DESCRIBE_ENUM(DeskProfile, Normal, Focus, Gaming, Presentation)

struct ProfileChoice {
    DeskProfile profile = DeskProfile::Normal;
};
BOOST_DESCRIBE_STRUCT(ProfileChoice, (), (profile))

inline constexpr rpc::Method<rpc::Nothing, QList<PlannerNote>> listPlannerNotes{
    "note.list", "Gives the notes and tasks, newest first, with finished tasks last."};
inline constexpr rpc::Method<NoteEdit, PlannerNote> editPlannerNote{
    "note.edit", "Adds, changes or removes a note or a task. An edit of an old revision is a conflict."};
inline constexpr rpc::Method<Sum, QString> calculateSum{"calculator.evaluate",
                                                        "Works out a sum, or converts between units."};
inline constexpr rpc::Method<rpc::Nothing, QList<Routine>> listRoutines{"routine.list",
                                                                        "Gives the routines."};
inline constexpr rpc::Method<Routine> saveRoutine{"routine.save", "Checks and stores a routine."};
inline constexpr rpc::Method<RoutineRef> removeRoutine{"routine.remove", "Forgets a routine."};
inline constexpr rpc::Method<RoutineRef, ExactPreview> previewRoutine{"routine.preview",
                                                                      "Says exactly what a run would do."};
inline constexpr rpc::Method<RoutineRef, qint64> runRoutine{
    "routine.run", "Does the previewed steps in order, until one fails. Gives how many timers it started."};
inline constexpr rpc::Method<RoutineRef, qint64> undoRoutine{
    "routine.undo", "Cancels the timers of a routine's latest run, and gives how many there were."};
inline constexpr rpc::Method<rpc::Nothing, ProfileChoice> getDeskProfile{"profile.get",
                                                                         "Names the present profile."};
inline constexpr rpc::Method<ProfileChoice> setDeskProfile{
    "profile.set", "Enters a profile. The normal one puts the earlier settings back."};

inline constexpr rpc::Event<rpc::Nothing> plannerChanged{"planner.changed",
                                                         "Notes, tasks, routines or the profile changed."};

} // namespace cere::protocol
