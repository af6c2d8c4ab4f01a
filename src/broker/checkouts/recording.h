#pragma once

#include "broker/checkouts/git.h"
#include "broker/checkouts/step.h"

namespace cere::checkouts {

/// Finds out what happens to a folder between `begin()` and `end()`, which both block.
///
/// A checkpoint is the commit that is checked out, and a copy of each file that differs from it. So it costs
/// one `git status`, and writes nothing to the repository.
class Recording {
public:
    Recording(QString shelf, QString folder) : m_shelf(std::move(shelf)), m_folder(std::move(folder)) {}

    void begin();
    void end(bool shared);

private:
    struct Survey {
        git::Position position;
        QSet<QString> dirty;
        QSet<QString> ignored; ///< A folder ends in a slash.

        bool ignores(const QString& path) const;
    };

    Result<Survey> survey() const;
    Result<void> captureDirty();
    Result<QStringList> candidates(const Survey& after) const;
    /// Adds to `m_before` the paths that were as the commit has them.
    Result<void> captureCommitted(const QStringList& paths);
    Result<QList<FileChange>> compare();

    QString m_shelf;
    QString m_folder;
    Step m_step{m_shelf, 0};
    StepRecord m_record;
    Survey m_survey;
    QHash<QString, Version> m_before;
};

} // namespace cere::checkouts
