#include "cli/reviewing.h"
#include "protocol/planner.h"

namespace cere::cli {
namespace {

const auto noteForms = u"\n  cere note list\n  cere note add TEXT\n  cere note edit ID TEXT --revision N"
                       "\n  cere note remove ID"_s;
const auto taskForms = u"\n  cere task list\n  cere task add TEXT\n  cere task done|reopen ID"
                       "\n  cere task edit ID TEXT --revision N\n  cere task remove ID"_s;
const auto routineForms =
    u"\n  cere routine list\n  cere routine save NAME STEP...   Such as 'app Firefox' 'open ~/code' "
    u"'workspace 2'"
    "\n                                   'timer 25m Focus' 'profile focus' 'script NAME'"
    "\n  cere routine preview|run|remove NAME\n  cere routine undo NAME   Cancels the timers of its latest run"_s;

void printPlannerNotes(const QList<protocol::PlannerNote>& notes) {
    QList<QStringList> rows;
    for (const auto& note : notes) {
        const auto box = note.done ? u"[x] "_s : u"[ ] "_s;
        rows.append(
            {note.id, u"revision %1"_s.arg(note.revision), (note.task ? box : QString{}) + note.text});
    }
    if (rows.isEmpty())
        console::remark(u"There are none."_s);
    console::printTable(rows);
}

std::optional<protocol::NoteEdit> noteEditFrom(const Invocation* invocation, bool tasks) {
    const auto action = invocation->word(0).toLower();
    const auto words = invocation->words();
    if (action == "add"_L1)
        return protocol::NoteEdit{.text = {{words.mid(1).join(u' ')}}, .task = tasks};
    protocol::NoteEdit edit{.id = words.value(1)};
    if (invocation->has(u"revision"_s))
        edit.revision = invocation->value(u"revision"_s).toLongLong();
    if (action == "edit"_L1)
        edit.text = {words.mid(2).join(u' ')};
    else if (words.size() == 2 && action == "remove"_L1)
        edit.remove = true;
    else if (words.size() == 2 && tasks && (action == "done"_L1 || action == "reopen"_L1))
        edit.done = action == "done"_L1;
    else
        return {};
    return edit;
}

Outcome controlNotes(Invocation* invocation, bool tasks) {
    if (invocation->words().value(0, u"list"_s).toLower() == "list"_L1) {
        auto notes = co_await invocation->call(protocol::listPlannerNotes);
        if (notes)
            notes->removeIf([&](const protocol::PlannerNote& note) { return note.task != tasks; });
        co_return present(invocation, notes, printPlannerNotes);
    }
    const auto edit = noteEditFrom(invocation, tasks);
    if (!edit)
        co_return misuse(tasks ? taskForms : noteForms);
    co_return present(invocation, co_await invocation->call(protocol::editPlannerNote, *edit),
                      [](const protocol::PlannerNote& note) { printPlannerNotes({note}); });
}

Outcome printSum(Invocation* invocation) {
    co_return present(invocation,
                      co_await invocation->call(protocol::calculateSum, {{invocation->words().join(u' ')}}),
                      console::printLine);
}

void printRoutines(const QList<protocol::Routine>& routines) {
    QList<QStringList> rows;
    for (const auto& routine : routines)
        rows.append({routine.name, routine.steps.join("; "_L1)});
    console::printTable(rows);
}

Outcome controlRoutines(Invocation* invocation) {
    const auto words = invocation->words();
    const auto action = words.value(0, u"list"_s).toLower();
    protocol::RoutineRef ref{.name = words.mid(1).join(u' ')};
    if (action == "list"_L1)
        co_return present(invocation, co_await invocation->call(protocol::listRoutines), printRoutines);
    if (action == "save"_L1)
        co_return present(invocation,
                          co_await invocation->call(protocol::saveRoutine, {words.value(1), words.mid(2)}));
    if (action == "remove"_L1)
        co_return present(invocation, co_await invocation->call(protocol::removeRoutine, ref));
    if (action == "undo"_L1) {
        co_return present(invocation, co_await invocation->call(protocol::undoRoutine, ref),
                          [](qint64 count) { console::printLine(u"Timers cancelled: %1"_s.arg(count)); });
    }
    if (action != "preview"_L1 && action != "run"_L1)
        co_return misuse(routineForms);
    const auto preview = co_await invocation->call(protocol::previewRoutine, ref);
    if (action == "preview"_L1)
        co_return present(invocation, preview, [](const auto& shown) { console::printLine(shown.text); });
    if (const auto agreed = confirmPreview(invocation, preview, u"Do this?"_s); !agreed)
        co_return agreed;
    ref.review = preview->review;
    co_return present(invocation, co_await invocation->broker().callPatiently(protocol::runRoutine, ref));
}

Outcome controlProfile(Invocation* invocation) {
    const auto name = invocation->word(0).trimmed();
    if (name.isEmpty()) {
        co_return present(invocation, co_await invocation->call(protocol::getDeskProfile),
                          [](const auto& choice) { console::printLine(json::nameOf(choice.profile)); });
    }
    const auto profile = json::enumNamed<protocol::DeskProfile>(name);
    if (!profile)
        co_return misuse(u" focus, gaming, presentation, normal."_s);
    co_return present(invocation, co_await invocation->call(protocol::setDeskProfile, {*profile}));
}

} // namespace

QList<Command> plannerCommands() {
    const QCommandLineOption revision{u"revision"_s, u"The one that you read, as the list shows it."_s,
                                      u"N"_s};
    return {{.name = u"note"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"List, add, edit or remove notes."_s,
             .details = noteForms,
             .options = {revision},
             .maxWords = anyNumber,
             .run = [](Invocation* invocation) { return controlNotes(invocation, false); }},
            {.name = u"task"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"List, add or tick off tasks."_s,
             .details = taskForms,
             .options = {revision},
             .maxWords = anyNumber,
             .run = [](Invocation* invocation) { return controlNotes(invocation, true); }},
            {.name = u"calc"_s,
             .arguments = u"SUM"_s,
             .summary = u"Work out a sum, or convert units, such as '5 km to miles'."_s,
             .minWords = 1,
             .maxWords = anyNumber,
             .run = printSum},
            {.name = u"routine"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"Save, preview or run a list of desktop steps."_s,
             .details = routineForms,
             .options = {yesOption()},
             .maxWords = anyNumber,
             .run = controlRoutines},
            {.name = u"profile"_s,
             .arguments = u"[NAME]"_s,
             .summary = u"Enter the focus, gaming or presentation profile, or go back to normal."_s,
             .maxWords = 1,
             .run = controlProfile}};
}

} // namespace cere::cli
