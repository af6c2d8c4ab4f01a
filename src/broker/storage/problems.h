#pragma once

#include "protocol/broker.h"

namespace cere {

/// What is wrong right now. Every client shows these until they are cleared.
class Problems : public QObject {
    Q_OBJECT
public:
    void raise(const QString& id, const QString& message);
    void clear(const QString& id);
    const QList<protocol::Problem>& all() const { return m_problems; }

signals:
    void changed(const QList<cere::protocol::Problem>& problems);

private:
    QList<protocol::Problem> m_problems;
};

} // namespace cere
