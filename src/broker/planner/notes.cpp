#include "broker/planner/notes.h"

#include "base/text.h"

namespace cere::planner {
namespace {

using protocol::PlannerNote;

constexpr qint64 noteLimit = 2000;

PlannerNote noteIn(const sql::Row& row) {
    return {.id = row.text(0),
            .task = row.integer(1) != 0,
            .done = row.integer(2) != 0,
            .revision = row.integer(3),
            .text = row.text(4)};
}

Result<PlannerNote> noteToEdit(sql::Connection& connection, const protocol::NoteEdit& edit) {
    if (!edit.id) {
        if (connection.integer("SELECT count(*) FROM notes") >= noteLimit)
            return fail(ErrorCode::Conflict,
                        u"There are %1 notes and tasks, which is the limit."_s.arg(noteLimit));
        return PlannerNote{.id = text::newId()};
    }
    const auto found =
        connection.select("SELECT * FROM notes WHERE id = ?", {text::normalisedId(*edit.id)}, noteIn);
    if (found.isEmpty())
        return fail(ErrorCode::NotFound, u"There is no note or task “%1”."_s.arg(text::elided(*edit.id, 40)));
    if (edit.text && !edit.revision)
        return fail(ErrorCode::InvalidParams, u"Give the revision that this edit began from."_s);
    if (edit.revision && *edit.revision != found.first().revision) {
        return fail(ErrorCode::Conflict,
                    u"This was changed elsewhere, and is now at revision %1. Your edit was "
                    "not saved over it."_s.arg(found.first().revision));
    }
    return found.first();
}

} // namespace

QList<PlannerNote> allNotes(sql::Connection& connection) {
    return connection.select("SELECT * FROM notes ORDER BY done, rowid DESC", {}, noteIn);
}

Result<PlannerNote> editNote(const protocol::NoteEdit& edit, sql::Connection& connection) {
    auto note = noteToEdit(connection, edit);
    if (!note)
        return note;
    if (edit.remove.value_or(false)) {
        connection.execute("DELETE FROM notes WHERE id = ?", {note->id});
        return note;
    }
    if (edit.text) {
        note->text = edit.text->value.trimmed().replace("\r\n"_L1, "\n"_L1);
        ++note->revision;
    }
    if (note->text.isEmpty())
        return fail(ErrorCode::InvalidParams, u"There is no text to save."_s);
    note->done = edit.done.value_or(note->done);
    note->task = note->done || edit.task.value_or(note->task);
    connection.execute("INSERT INTO notes VALUES (?1, ?2, ?3, ?4, ?5) "
                       "ON CONFLICT DO UPDATE SET task = ?2, done = ?3, revision = ?4, text = ?5",
                       {note->id, qint64{note->task}, qint64{note->done}, note->revision, note->text});
    return note;
}

} // namespace cere::planner
