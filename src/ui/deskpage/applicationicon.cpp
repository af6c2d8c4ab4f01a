#include "ui/deskpage/applicationicon.h"

#include "base/result.h"
#include "ui/controls/theme.h"

#include <QImageReader>
#include <QPainter>
#include <QStandardPaths>
#include <QTextBoundaryFinder>

namespace cere::ui {
namespace {

/// Every application installs its icon in the "hicolor" theme. `QIcon::fromTheme` would index whole themes.
QString iconFile(const QString& source) {
    if (source.isEmpty() || source.startsWith(u'/'))
        return source;
    static const auto folders = QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation);
    for (const auto* place : {"icons/hicolor/64x64/apps/%1.png", "icons/hicolor/48x48/apps/%1.png",
                              "icons/hicolor/128x128/apps/%1.png", "icons/hicolor/scalable/apps/%1.svg",
                              "icons/hicolor/256x256/apps/%1.png", "icons/hicolor/512x512/apps/%1.png",
                              "pixmaps/%1.png", "pixmaps/%1.svg"}) {
        for (const auto& folder : folders) {
            if (auto path = folder + u'/' + QLatin1StringView{place}.arg(source); QFile::exists(path))
                return path;
        }
    }
    return {};
}

} // namespace

ApplicationIcon::ApplicationIcon(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setAntialiasing(true);
    connect(this, &ApplicationIcon::changed, this, [this] { update(); });
    connect(&Theme::instance(), &Theme::colorsChanged, this, [this] { update(); });
}

void ApplicationIcon::paint(QPainter* painter) {
    if (const auto file = iconFile(m_source); !file.isEmpty()) {
        QImageReader reader{file, QFileInfo{file}.suffix().toLatin1()};
        reader.setScaledSize((size() * painter->deviceTransform().m11()).toSize());
        if (const auto image = reader.read(); !image.isNull()) {
            painter->drawImage(boundingRect(), image);
            return;
        }
    }
    const auto& theme = Theme::instance();
    painter->setPen(Qt::NoPen);
    painter->setBrush(Theme::wash(theme.accent));
    painter->drawRoundedRect(boundingRect(), theme.radiusControl, theme.radiusControl);
    painter->setPen(theme.accent);
    painter->setFont(theme.strongFont);
    QTextBoundaryFinder letters{QTextBoundaryFinder::Grapheme, m_name};
    painter->drawText(boundingRect(), Qt::AlignCenter, m_name.left(letters.toNextBoundary()).toUpper());
}

} // namespace cere::ui
