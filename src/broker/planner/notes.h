#pragma once

#include "base/sql/connection.h"
#include "protocol/planner.h"

/// These run on the database's thread.
namespace cere::planner {

QList<protocol::PlannerNote> allNotes(sql::Connection& connection);
Result<protocol::PlannerNote> editNote(const protocol::NoteEdit& edit, sql::Connection& connection);

} // namespace cere::planner
