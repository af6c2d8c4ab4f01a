#pragma once

#include <QImage>
#include <QRegion>

#include <vector>

namespace cere::ui {

/// The cells of her window that she has been drawn in. On X11 this also clips her, so it must cover every
/// frame; it grows a little ahead of her, so that the window system seldom hears of it.
class Outline {
public:
    /// Empties it. `size` is in logical pixels.
    void reset(QSize size);
    /// Gives whether it had to grow.
    bool cover(const QImage& frame);
    QRegion region() const;

private:
    std::vector<quint8> cellsOf(const QImage& frame) const;

    QSize m_grid;
    std::vector<quint8> m_covered;
};

} // namespace cere::ui
