#pragma once

#include <QByteArrayList>

#include <memory>

namespace cere::telemetry {

/// The patterns of one ignore file, over those of the files above it. The rules are gitignore(5)'s.
class IgnoreRules {
public:
    using Shared = std::shared_ptr<const IgnoreRules>;

    /// `text` is the file's content, and `folder` is what its patterns are relative to.
    IgnoreRules(QByteArray folder, const QByteArray& text, Shared outer = {});

    /// Judges `path` alone. Whoever walks the tree does not enter an ignored folder.
    bool ignores(const QByteArray& path, bool isFolder) const;

private:
    struct Pattern {
        QByteArrayList parts;
        bool negated = false;
        bool foldersOnly = false;
        bool anchored = false;
    };

    void add(QByteArray line);

    QByteArray m_folder;
    QList<Pattern> m_patterns;
    Shared m_outer;
};

} // namespace cere::telemetry
