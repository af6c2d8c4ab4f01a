#pragma once

#include "protocol/history.h"

#include <QFileInfo>

/// Reads the JSON Lines file in which Claude Code keeps a session. A line that is no JSON is skipped.
namespace cere::claude {

struct Session {
    protocol::PastConversation summary;
    QList<protocol::Message> messages;
    QString lastReply; ///< Claude Code's id for it.
};

/// From the file's two ends alone, and without its time. Nothing if the user said nothing in it.
std::optional<protocol::PastConversation> skimSession(const QString& path);
/// The branch that was written last. Rewinding leaves others in the file.
Result<Session> readSession(const QString& path);

qint64 modifiedAt(const QFileInfo& file);

} // namespace cere::claude
