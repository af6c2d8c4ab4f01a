#include "ui/workflows/plannerviews.h"

#include "protocol/planner.h"

namespace cere::ui {

void NotesView::refresh() {
    ask(protocol::listPlannerNotes, {}, [this](const QJsonValue& notes) {
        m_notes = notes.toArray().toVariantList();
        emit listed();
    });
}

void NotesView::edit(const QVariantMap& note) {
    tell();
    m_text = note.value(u"text"_s).toString();
    m_edited = {};
    if (!note.isEmpty())
        m_edited = {{"id", note[u"id"_s].toString()}, {"revision", note[u"revision"_s].toLongLong()}};
    emit changed();
}

void NotesView::submit(QJsonObject params) {
    params.insert("text"_L1, m_text);
    ask(protocol::editPlannerNote, params, [this, sent = m_text](const QJsonValue& note) {
        // What was typed meanwhile goes on as an edit of what was saved.
        auto next = note.toObject().toVariantMap();
        next.insert(u"text"_s, m_text);
        edit(m_text == sent ? QVariantMap{} : next);
    });
}

void NotesView::add(bool task) {
    submit({{"task", task}});
}

void NotesView::save() {
    submit(m_edited);
}

void NotesView::setDone(const QString& id, bool done) {
    tell();
    ask(protocol::editPlannerNote, {{"id", id}, {"done", done}});
}

void NotesView::remove(const QVariantMap& note) {
    tell();
    ask(protocol::editPlannerNote,
        {{"id", note[u"id"_s].toString()}, {"revision", note[u"revision"_s].toLongLong()}, {"remove", true}},
        [this](const QJsonValue& removed) {
            m_removed = {
                {"text", removed["text"_L1]}, {"task", removed["task"_L1]}, {"done", removed["done"_L1]}};
            emit changed();
        });
}

void NotesView::undoRemoval() {
    ask(protocol::editPlannerNote, m_removed, [this](const QJsonValue&) {
        m_removed = {};
        emit changed();
    });
}

void RoutinesView::refresh() {
    ask(protocol::listRoutines, {}, [this](const QJsonValue& routines) {
        m_routines = routines.toArray().toVariantList();
        emit listed();
    });
}

void RoutinesView::save(const QString& name, const QString& steps) {
    review({});
    ask(protocol::saveRoutine, {{"name", name}, {"steps", QJsonArray{steps}}},
        [this](const QJsonValue&) { emit saved(); });
}

void RoutinesView::remove(const QString& name) {
    review({});
    ask(protocol::removeRoutine, {{"name", name}});
}

void RoutinesView::review(const QString& name) {
    tell();
    m_preview.clear();
    m_canUndo = false;
    emit changed();
    if (name.isEmpty())
        return;
    ask(protocol::previewRoutine, {{"name", name}}, [this, name](const QJsonValue& preview) {
        m_reviewed = {{"name", name}, {"review", preview["review"_L1]}};
        m_preview = preview["text"_L1].toString();
        emit changed();
    });
}

void RoutinesView::run() {
    review({});
    m_canUndo = true; // A run that fails may have started timers too.
    emit changed();
    ask(protocol::runRoutine, m_reviewed, [this](const QJsonValue& timers) {
        tell(tr("Done."));
        m_canUndo = timers.toInt() > 0;
        emit changed();
    });
}

void RoutinesView::undo() {
    review({});
    ask(protocol::undoRoutine, m_reviewed,
        [this](const QJsonValue& timers) { tell(tr("Timers cancelled: %1").arg(timers.toInt())); });
}

ToolsView::ToolsView(BrokerLink& link, QObject* parent)
    : JobView(link, parent), m_notes(new NotesView{link, this}), m_routines(new RoutinesView{link, this}) {
    client().on(protocol::plannerChanged, this, [this](rpc::Nothing) { refresh(); });
    connect(&link, &BrokerLink::synchronised, this, &ToolsView::refresh);
    if (client().isConnected())
        refresh();
}

void ToolsView::refresh() {
    m_notes->refresh();
    m_routines->refresh();
    ask(protocol::getDeskProfile, {}, [this](const QJsonValue& choice) {
        m_profile = choice["profile"_L1].toString();
        emit changed();
    });
}

void ToolsView::calculate(const QString& sum) {
    ask(protocol::calculateSum, {{"text", sum}},
        [this](const QJsonValue& answer) { tell(answer.toString()); });
}

void ToolsView::enter(const QString& profile) {
    ask(protocol::setDeskProfile, {{"profile", profile}});
}

} // namespace cere::ui
