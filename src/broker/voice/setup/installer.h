#pragma once

#include "broker/voice/setup/recipe.h"

namespace cere::voice {

/// Follows one recipe at a time. It ends with everything installed or nothing; only downloads are kept.
class Installer : public QObject {
    Q_OBJECT
public:
    Installer();

    const protocol::SetupProgress& progress() const { return m_progress; }
    Result<void> checkIdle() const;

    /// The set-up counts as running until `conclude()`, so that the caller can first put it to use.
    Task<Result<void>> install(Recipe recipe);
    void conclude(const Result<void>& outcome);
    /// Returns when nothing of the set-up runs any more.
    Task<bool> cancel();

    static Result<void> checkSpace(const Recipe& recipe);

signals:
    void progressed(const cere::protocol::SetupProgress& progress);

private:
    Task<Result<void>> downloadAll(Recipe recipe, QString folder);
    Task<Result<void>> buildRuntime(Recipe recipe);
    void report(const QString& step, qint64 done = 0, qint64 total = 0);

    protocol::SetupProgress m_progress;
    QTimer m_nextReport;
    std::stop_source m_stop;
    Promise<bool> m_ended;
};

} // namespace cere::voice
