#include "ui/avatars/tool/contactsheet.h"

#include "ui/avatars/loading/loader.h"
#include "ui/avatars/tool/review.h"
#include "ui/controls/theme.h"

#include <QPainter>

namespace cere::ui {
namespace {

constexpr int gutter = 8;
constexpr int captionHeight = 28;

/// Cards in rows, each with a caption.
class Cards {
public:
    using Drawing = std::function<void(QPainter&, const QRectF&)>;

    Cards(QSize picture, int columns) : m_picture(picture), m_columns(columns) {}

    void add(const QString& caption, const Colors& colors, const Drawing& draw) {
        QImage card{m_picture + QSize{0, captionHeight}, QImage::Format_ARGB32_Premultiplied};
        card.fill(Qt::transparent);
        QPainter painter{&card};
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors.surfaceRaised);
        painter.drawRoundedRect(card.rect(), 12, 12);
        painter.setPen(colors.accent);
        painter.setFont(Theme::instance().strongFont);
        painter.drawText(QRect{0, m_picture.height(), m_picture.width(), captionHeight}, Qt::AlignHCenter,
                         caption);
        draw(painter, QRectF{{}, m_picture}.adjusted(4, 4, -4, -4));
        painter.end();
        m_cards.append(card);
    }

    void endRow() { m_cards.resize((m_cards.size() + m_columns - 1) / m_columns * m_columns); }

    QImage image(const QColor& ground) {
        endRow();
        const auto step = m_picture + QSize{gutter, captionHeight + gutter};
        const int count = static_cast<int>(m_cards.size());
        QImage sheet{(step.width() * m_columns) + gutter, (step.height() * count / m_columns) + gutter,
                     QImage::Format_RGB32};
        sheet.fill(ground);
        QPainter painter{&sheet};
        for (int index = 0; index < count; ++index) {
            painter.drawImage(gutter + (index % m_columns * step.width()),
                              gutter + (index / m_columns * step.height()), m_cards[index]);
        }
        return sheet;
    }

private:
    QSize m_picture;
    int m_columns;
    QList<QImage> m_cards;
};

/// The largest area of `size`'s shape in `room`, standing at its foot.
QRectF standingIn(const QRectF& room, QSizeF size) {
    size.scale(room.size(), Qt::KeepAspectRatio);
    return {{room.center().x() - (size.width() / 2), room.bottom() - size.height()}, size};
}

Cards::Drawing posed(Puppet& puppet, const Pose& pose) {
    return [&puppet, pose](QPainter& painter, const QRectF& room) {
        const auto view = puppet.rig().view();
        puppet.paint(painter, pose, view, standingIn(room, view.size()));
    };
}

Cards::Drawing centred(const QImage& image) {
    return [image](QPainter& painter, const QRectF& room) {
        painter.drawImage(room.center().toPoint() - image.rect().center(), image);
    };
}

void addSmallViews(Cards& cards, Puppet& puppet, const Colors& colors) {
    QImage small{120, 120, QImage::Format_ARGB32_Premultiplied};
    small.fill(Qt::transparent);
    QPainter painter{&small};
    posed(puppet, puppet.rig().pose(u"rest"_s))(painter, small.rect());
    auto light = colors;
    light.surfaceRaised = Qt::white;
    light.accent = Qt::black;
    auto dark = light;
    std::swap(dark.surfaceRaised, dark.accent);
    cards.add(u"120 px on dark"_s, dark, centred(small.copy()));
    cards.add(u"120 px on light"_s, light, centred(small.copy()));
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(small.rect(), Qt::black);
    cards.add(u"silhouette"_s, light, centred(small.copy()));
}

void addPoses(Cards& cards, Puppet& puppet, const Colors& colors) {
    const auto& rig = puppet.rig();
    const auto rest = rig.pose(u"rest"_s);
    auto names = rig.description()["poses"_L1].toObject().keys();
    names.removeAll("rest"_L1);
    cards.add(u"rest"_s, colors, posed(puppet, rest));
    for (const auto& name : std::as_const(names))
        cards.add(name, colors, posed(puppet, rig.pose(name)));
    for (const auto& name : std::as_const(names))
        cards.add(u"half-way to "_s + name, colors, posed(puppet, halfWay(rest, rig.pose(name))));
    cards.endRow();
    for (const auto& name : rig.description()["expressions"_L1].toObject().keys())
        cards.add(name, colors, centred(puppet.portrait(rig.portrait(name), 200, colors.outline)));
}

void addAnimations(Cards& cards, const Sprites& sprites, const Colors& colors) {
    constexpr int mostShown = 16;
    const auto addCell = [&](const QString& caption, int cell) {
        cards.add(caption, colors, [&](QPainter& painter, const QRectF& room) {
            const auto view = sprites.view();
            const auto target = standingIn(room, view.size());
            painter.translate(target.topLeft());
            painter.scale(target.width() / view.width(), target.height() / view.height());
            painter.translate(-view.topLeft());
            sprites.paint(painter, cell);
        });
    };
    for (int row = 0; row < avatars::petStateCount; ++row) {
        const auto name = nameOf(static_cast<avatars::PetState>(row));
        for (const auto& frame : sprites.animation(name).frames.mid(0, mostShown))
            addCell(name, frame.cell);
        cards.endRow();
    }
    for (const int cell : sprites.looks())
        addCell(u"look"_s, cell);
}

} // namespace

QImage contactSheet(Puppet& puppet) {
    const auto colors = Colors::from(puppet.rig().theme());
    Cards cards{{224, 264}, 8};
    if (const auto* sprites = puppet.sprites())
        addAnimations(cards, *sprites, colors);
    else
        addPoses(cards, puppet, colors);
    addSmallViews(cards, puppet, colors);
    return cards.image(colors.background);
}

Result<QImage> castSheet() {
    const QStringList poses{u"wave"_s,  u"rest"_s,      u"present"_s, u"rest"_s,
                            u"think"_s, u"celebrate"_s, u"rest"_s};
    Cards cards{{232, 272}, 5};
    qsizetype count = 0;
    for (const auto& entry : avatars::list()) {
        if (entry.origin != avatars::Origin::BuiltIn)
            continue;
        const auto puppet = loadPuppet(entry);
        if (!puppet)
            return fail(puppet.error());
        const auto& rig = (*puppet)->rig();
        cards.add(entry.name, Colors::from(rig.theme()),
                  posed(**puppet, rig.pose(poses[count++ % poses.size()])));
    }
    return cards.image(Colors{}.background);
}

} // namespace cere::ui
