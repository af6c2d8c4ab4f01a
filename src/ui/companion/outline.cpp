#include "ui/companion/outline.h"

#include <QtMath>

namespace cere::ui {
namespace {

constexpr int cellSize = 2;
constexpr int faintestVisible = 8;

} // namespace

void Outline::reset(QSize size) {
    m_grid = {(size.width() + cellSize - 1) / cellSize, (size.height() + cellSize - 1) / cellSize};
    m_covered.assign(static_cast<size_t>(m_grid.width()) * m_grid.height(), 0);
}

std::vector<quint8> Outline::cellsOf(const QImage& frame) const {
    const double side = cellSize * frame.devicePixelRatio();
    const int width = frame.width();
    std::vector<int> columnOf(width);
    for (int x = 0; x < width; ++x)
        columnOf[x] = std::min(static_cast<int>(x / side), m_grid.width() - 1);

    std::vector<quint8> cells(m_covered.size());
    std::vector<QRgb> merged(width);
    for (int row = 0; row < m_grid.height(); ++row) {
        std::ranges::fill(merged, 0);
        for (int y = qFloor(row * side); y < std::min(qCeil((row + 1) * side), frame.height()); ++y) {
            const std::span line{reinterpret_cast<const QRgb*>(frame.constScanLine(y)), merged.size()};
            std::ranges::transform(merged, line, merged.begin(), std::bit_or{});
        }
        auto* cell = &cells[static_cast<size_t>(row) * m_grid.width()];
        for (int x = 0; x < width; ++x) {
            if (qAlpha(merged[x]) >= faintestVisible)
                cell[columnOf[x]] = 1;
        }
    }
    return cells;
}

bool Outline::cover(const QImage& frame) {
    const auto drawn = cellsOf(frame);
    if (std::ranges::equal(drawn, m_covered, std::less_equal{}))
        return false;
    const int width = m_grid.width();
    for (int row = 0; row < m_grid.height(); ++row) {
        for (int column = 0; column < width; ++column) {
            if (drawn[(row * width) + column] == 0)
                continue;
            const auto around = QRect{column - 1, row - 1, 3, 3} & QRect{{}, m_grid};
            for (qsizetype y = around.top(); y <= around.bottom(); ++y)
                std::fill_n(m_covered.begin() + (y * width) + around.left(), around.width(), 1);
        }
    }
    return true;
}

QRegion Outline::region() const {
    QList<QRect> runs;
    for (int row = 0; row < m_grid.height(); ++row) {
        const auto first = m_covered.begin() + (qsizetype{row} * m_grid.width());
        const auto last = first + m_grid.width();
        for (auto start = std::find(first, last, 1); start != last;) {
            const auto end = std::find(start, last, 0);
            runs.emplaceBack(static_cast<int>(start - first) * cellSize, row * cellSize,
                             static_cast<int>(end - start) * cellSize, cellSize);
            start = std::find(end, last, 1);
        }
    }
    QRegion region;
    region.setRects(runs.constData(), static_cast<int>(runs.size()));
    return region;
}

} // namespace cere::ui
