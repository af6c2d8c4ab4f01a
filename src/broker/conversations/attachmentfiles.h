#pragma once

#include "base/sql/connection.h"
#include "protocol/conversations.h"

/// Attachments' checks, rows and private copies. What takes a connection runs on the database's thread, which
/// keeps the rows and the files in step.
namespace cere::attachments {

inline constexpr qsizetype countLimit = 10;
/// The holder of a draft's attachments. A message holds by its id, and a queued one by minus its id.
inline constexpr qint64 draftHolder = 0;

/// A file that has passed the checks, and is not stored yet.
struct Checked {
    QString name;
    QString mime;
    QByteArray content; ///< An image as it was, or text as UTF-8.
};

/// Reads and checks a file. An error names it.
Result<Checked> read(const QString& path, const QString& name = {});
Result<Checked> decode(const protocol::Upload& upload);

Error refusalInTemporary();
Error refusalOfTooMany(const QString& name);

/// Makes the copy, which lasts only if it is given a holder before the next `sweep()`.
Result<protocol::Attachment> store(const sql::Connection& connection, const Checked& file);
void hold(sql::Connection& connection, const QString& conversation, qint64 holder,
          const QList<protocol::Attachment>& attachments);

/// By holder, for the holders from `first` to `last`.
QHash<qint64, QList<protocol::Attachment>> held(sql::Connection& connection, const QString& conversation,
                                                qint64 first, qint64 last);
/// One of a conversation's that still has its copy.
std::optional<protocol::Attachment> find(sql::Connection& connection, const QString& conversation,
                                         const QString& id);

/// Deletes the copies that nothing holds.
void sweep(sql::Connection& connection);

} // namespace cere::attachments
