#pragma once

#include <QPainter>
#include <QQuickPaintedItem>

namespace cere::ui {

/// Black on white in every theme, and on whole pixels, which is what cameras read best.
class QrCode : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QStringList rows MEMBER m_rows NOTIFY rowsChanged)
public:
    explicit QrCode(QQuickItem* parent = nullptr) : QQuickPaintedItem(parent) {
        connect(this, &QrCode::rowsChanged, this, [this] { update(); });
    }

    void paint(QPainter* painter) override {
        constexpr int margin = 4;
        const auto count = static_cast<int>(m_rows.size());
        const int module = qFloor(width() / (count + (2 * margin)));
        const int start = qFloor((width() - (count * module)) / 2);
        painter->fillRect(boundingRect(), Qt::white);
        for (int y = 0; y < count; ++y) {
            for (auto x = m_rows[y].indexOf(u'#'); x >= 0; x = m_rows[y].indexOf(u'#', x + 1))
                painter->fillRect(start + (static_cast<int>(x) * module), start + (y * module), module,
                                  module, Qt::black);
        }
    }

signals:
    void rowsChanged();

private:
    QStringList m_rows;
};

} // namespace cere::ui
