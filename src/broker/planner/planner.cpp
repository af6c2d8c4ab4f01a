#include "broker/planner/planner.h"

#include "broker/planner/calculator.h"
#include "broker/planner/notes.h"
#include "broker/storage/attempt.h"
#include "protocol/rpc/server.h"

namespace cere {

template <class T>
Task<T> Planner::announcing(Task<T> change) {
    const auto outcome = co_await change;
    emit changed({});
    co_return outcome;
}

void Planner::serve(rpc::Server& server) {
    using namespace protocol;
    server.add(listPlannerNotes,
               [this] { return attempt<QList<PlannerNote>>(m_database, planner::allNotes); });
    server.add(editPlannerNote, [this](const NoteEdit& edit) {
        return announcing(attempt<PlannerNote>(m_database, std::bind_front(planner::editNote, edit)));
    });
    server.add(calculateSum, [](const Sum& sum) { return planner::calculate(sum.text.value); });
    server.add(listRoutines, [this] { return m_routines.list(); });
    server.add(saveRoutine, [this](const Routine& routine) { return announcing(m_routines.save(routine)); });
    server.add(removeRoutine, [this](const RoutineRef& ref) { return announcing(m_routines.remove(ref)); });
    server.add(previewRoutine, [this](const RoutineRef& ref) { return m_routines.preview(ref); });
    server.add(runRoutine, [this](const RoutineRef& ref) { return announcing(m_routines.run(ref)); });
    server.add(undoRoutine, [this](const RoutineRef& ref) { return m_routines.undo(ref); });
    server.add(getDeskProfile, [this] { return m_profiles.present(); });
    server.add(setDeskProfile,
               [this](const ProfileChoice& choice) { return announcing(m_profiles.enter(choice.profile)); });
    server.forward(plannerChanged, this, &Planner::changed);
}

} // namespace cere
