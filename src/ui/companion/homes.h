#pragma once

#include <QRect>
#include <QSettings>

class QScreen;

namespace cere::ui {

/// Where the user last put her on each monitor. A home is a share of the monitor's free room, so it outlasts
/// a change of resolution, scale or arrangement.
class Homes {
public:
    explicit Homes(QSettings& file) : m_file(file) {}

    /// Her home on the monitor that she was last put on or, while that one is away, on the primary one.
    QRect present(QSize size) const;
    /// The lower right corner, if she was never put there.
    QRect on(const QScreen& screen, QSize size) const;
    void remember(const QRect& area);

private:
    QSettings& m_file;
};

} // namespace cere::ui
