#pragma once

#include "base/sql/connection.h"
#include "protocol/workflows.h"

/// What takes a connection runs on the database's thread.
namespace cere::workflows {

/// The canonical path of a folder that exists.
Result<QString> projectAt(const QString& typed);

Result<protocol::Capsule> readCapsule(const protocol::CapsuleRef& ref, sql::Connection& connection);
Result<protocol::Capsule> writeCapsule(protocol::Capsule capsule, sql::Connection& connection);
Result<void> deleteCapsule(const protocol::CapsuleRef& ref, sql::Connection& connection);

} // namespace cere::workflows
