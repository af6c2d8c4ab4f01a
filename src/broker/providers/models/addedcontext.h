#pragma once

#include "broker/providers/contextsource.h"

namespace cere {

/// What the context sources add to one request. It exists only in the encoded body.
class AddedContext {
public:
    /// Takes as many of `offered` as fit in `room` tokens.
    AddedContext(const QList<Context>& offered, qint64 room);

    qint64 tokens() const { return m_tokens; }
    /// `message` after whatever has not been withdrawn by now.
    QString before(QString message) const;
    /// `error`, unless it quotes the context: servers echo requests, and errors are stored.
    QString withoutEcho(const QString& error) const;

private:
    QList<Context> m_contexts;
    qint64 m_tokens = 0;
};

} // namespace cere
