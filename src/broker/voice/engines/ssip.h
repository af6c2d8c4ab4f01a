#pragma once

#include "base/async.h"
#include "base/linesplitter.h"

#include <QLocalSocket>

namespace cere::voice {

/// One connection to Speech Dispatcher, in its own protocol. Unlike `spd-say`, it can cancel Cere's speech
/// without cutting off a screen reader's.
class Ssip {
public:
    struct Reply {
        int code = 0;
        QStringList data; ///< The lines before the last.
    };

    Ssip();
    ~Ssip();

    static QString socketPath();

    /// Starts the server if need be.
    Task<Result<void>> open();
    void send(const QString& line);
    /// The next reply or event. A refusal is an error.
    Task<Result<Reply>> receive(std::chrono::seconds limit = 10s);
    Task<Result<Reply>> ask(QString line);

private:
    bool connect();

    QScopedPointer<QLocalSocket, QScopedPointerDeleteLater> m_socket{new QLocalSocket};
    LineSplitter m_lines{4096};
    Promise<bool> m_arrival;
};

} // namespace cere::voice
