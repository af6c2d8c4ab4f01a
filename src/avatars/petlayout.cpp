#include "avatars/petlayout.h"

#include "base/text.h"

#include <QJsonArray>

namespace cere::avatars {
namespace {

constexpr QSize usualCell{192, 208};
constexpr QSize largestSheet{3072, 4576};
constexpr int smallestCell = 8;
constexpr int usualColumns = 8;
constexpr int rowsWithLooks = 11;
constexpr int cellLimit = 256;
constexpr int frameLimit = 1024;

struct Row {
    QLatin1StringView name;
    QLatin1StringView otherName;
    int frames;
    std::chrono::milliseconds time;
    std::chrono::milliseconds lastTime;
};

// NOLINTBEGIN(modernize-use-designated-initializers): a table
constexpr std::array<Row, petStateCount> usualRows{{{"idle"_L1, {}, 6, 140ms, 320ms},
                                                    {"running-right"_L1, "move_right"_L1, 8, 120ms, 220ms},
                                                    {"running-left"_L1, "move_left"_L1, 8, 120ms, 220ms},
                                                    {"waving"_L1, "wave"_L1, 4, 140ms, 280ms},
                                                    {"jumping"_L1, "bounce"_L1, 5, 140ms, 280ms},
                                                    {"failed"_L1, "sad"_L1, 8, 140ms, 240ms},
                                                    {"waiting"_L1, {}, 6, 150ms, 260ms},
                                                    {"running"_L1, {}, 6, 120ms, 220ms},
                                                    {"review"_L1, {}, 6, 150ms, 280ms}}};
// NOLINTEND(modernize-use-designated-initializers)

/// The calm pace of Codex's terminal client, which suits a pet that idles all day.
constexpr std::array idleTimes{1680ms, 660ms, 660ms, 840ms, 840ms, 1920ms};

QString sizeText(QSize size) {
    return u"%1 × %2"_s.arg(size.width()).arg(size.height());
}

QString usualName(const QString& name) {
    const auto* row =
        std::ranges::find_if(usualRows, [&](const Row& each) { return each.otherName == name; });
    return row == usualRows.end() ? name : row->name;
}

Result<PetLayout> usualGrid(QSize sheet) {
    const int width = sheet.width() / usualColumns;
    const double height = 1.0 * width * usualCell.height() / usualCell.width();
    for (const int rows : {petStateCount, rowsWithLooks}) {
        const QSize cell{width, sheet.height() / rows};
        if (cell.width() * usualColumns == sheet.width() && cell.height() * rows == sheet.height() &&
            std::abs(cell.height() - height) < 1)
            return PetLayout{.cellSize = cell, .columns = usualColumns, .rows = rows};
    }
    return refuse(u"The sheet is %1 pixels. A pet's is 1536 × 1872 or 1536 × 2288, or one of those to "
                  "scale."_s.arg(sizeText(sheet)));
}

Result<PetLayout> statedGrid(const QJsonValue& frame, QSize sheet) {
    const QSize cell{frame["width"_L1].toInt(), frame["height"_L1].toInt()};
    const qint64 columns = frame["columns"_L1].toInt();
    const qint64 rows = frame["rows"_L1].toInt();
    if (cell.isEmpty() || cell.width() * columns != sheet.width() || cell.height() * rows != sheet.height())
        return refuse(u"frame: its cells do not tile the sheet of %1 pixels."_s.arg(sizeText(sheet)));
    if (columns * rows > cellLimit)
        return refuse(u"frame: there are more than %1 cells."_s.arg(cellLimit));
    return PetLayout{.cellSize = cell, .columns = static_cast<int>(columns), .rows = static_cast<int>(rows)};
}

void addUsualAnimations(PetLayout& layout) {
    for (int index = 0; index < std::min(layout.rows, petStateCount); ++index) {
        const auto& row = usualRows.at(index);
        const int count = std::min(row.frames, layout.columns);
        auto& frames = layout.animations[row.name].frames;
        for (int column = 0; column < count; ++column) {
            const auto time = column + 1 == count ? row.lastTime : row.time;
            frames.append({.cell = (index * layout.columns) + column,
                           .time = index == 0 ? idleTimes.at(column) : time});
        }
    }
    if (layout.rows == rowsWithLooks && layout.columns == usualColumns) {
        for (int cell = petStateCount * usualColumns; cell < rowsWithLooks * usualColumns; ++cell)
            layout.looks.append(cell);
    }
}

Result<Animation> statedAnimation(const QJsonValue& stated, int cellCount) {
    const auto cells = stated["frames"_L1].toArray();
    const auto rate = stated["fps"_L1];
    const double perSecond = rate.isUndefined() || rate.isNull() ? 8 : rate.toDouble();
    if (cells.isEmpty() || cells.size() > frameLimit)
        return refuse(u"expected 1 to %1 frames."_s.arg(frameLimit));
    if (perSecond <= 0 || perSecond > 60)
        return refuse(u"expected an fps above 0 and at most 60."_s);

    Animation animation;
    const std::chrono::milliseconds time{qRound(std::min(1000 / perSecond, 60'000.0))};
    for (const QJsonValue number : cells) {
        const int cell = number.toInt(-1);
        if (cell < 0 || cell >= cellCount)
            return refuse(u"expected cell numbers from 0 to %1."_s.arg(cellCount - 1));
        animation.frames.append({.cell = cell, .time = time});
    }
    if (!stated["loop"_L1].toBool(true)) {
        const auto fallback = stated["fallback"_L1].toString();
        animation.next = fallback.isEmpty() ? nameOf(PetState::Idle) : usualName(fallback);
    }
    return animation;
}

Result<void> addStatedAnimations(PetLayout& layout, const QJsonObject& stated) {
    const auto refuseAt = [](const QString& name, const QString& reason) {
        return refuse(u"animations.%1: %2"_s.arg(text::elided(name, 40), reason));
    };
    for (auto entry = stated.begin(); entry != stated.end(); ++entry) {
        const auto animation = statedAnimation(entry.value(), layout.columns * layout.rows);
        if (!animation)
            return refuseAt(entry.key(), animation.error().message);
        layout.animations.insert(usualName(entry.key()), *animation);
    }
    for (auto entry = layout.animations.cbegin(); entry != layout.animations.cend(); ++entry) {
        if (!entry->next.isEmpty() && !layout.animations.contains(entry->next))
            return refuseAt(entry.key(), u"its fallback does not exist."_s);
    }
    return {};
}

} // namespace

QString nameOf(PetState state) {
    return usualRows.at(std::to_underlying(state)).name;
}

QRect PetLayout::areaOf(int cell) const {
    return {{cell % columns * cellSize.width(), cell / columns * cellSize.height()}, cellSize};
}

Result<PetLayout> layOutPet(const QJsonObject& manifest, QSize sheet) {
    if (sheet.width() > largestSheet.width() || sheet.height() > largestSheet.height()) {
        return refuse(
            u"The sheet is %1 pixels, past the limit of %2."_s.arg(sizeText(sheet), sizeText(largestSheet)));
    }
    const auto frame = manifest["frame"_L1];
    auto layout = frame.isObject() ? statedGrid(frame, sheet) : usualGrid(sheet);
    if (!layout)
        return layout;
    if (std::min(layout->cellSize.width(), layout->cellSize.height()) < smallestCell)
        return refuse(u"The cells, of %1 pixels, are too small."_s.arg(sizeText(layout->cellSize)));
    addUsualAnimations(*layout);
    if (const auto added = addStatedAnimations(*layout, manifest["animations"_L1].toObject()); !added)
        return fail(added.error());
    return layout;
}

} // namespace cere::avatars
