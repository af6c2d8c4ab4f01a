#pragma once

#include "ui/deskpage/cardview.h"

#include <QQuickItem>

namespace cere::ui {

class FilesView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    /// Common folders that exist, each with a `name` and a `path`.
    Q_PROPERTY(QVariantList places MEMBER m_places NOTIFY placesChanged)
public:
    explicit FilesView(BrokerLink& link);

    void refresh() override;
    Q_INVOKABLE void open(const QString& path);

signals:
    void placesChanged();

private:
    QVariantList m_places;
};

class CaptureView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    Q_PROPERTY(bool canTake MEMBER m_canTake NOTIFY changed)
    Q_PROPERTY(bool canEdit MEMBER m_canEdit NOTIFY changed)
    Q_PROPERTY(bool hasPicture READ hasPicture NOTIFY changed)
    Q_PROPERTY(bool busy MEMBER m_busy NOTIFY changed)
    /// The latest capture, until it is deleted. No model has it unless the user attaches it.
    Q_PROPERTY(QUrl picture READ picture NOTIFY changed)
public:
    explicit CaptureView(BrokerLink& link);

    bool hasPicture() const { return !m_path.isEmpty(); }
    QUrl picture() const { return QUrl::fromLocalFile(m_path); }

    void refresh() override {}
    void setAbilities(bool canTake, bool canEdit);
    /// The window of `outOfTheWay`, if one is given, is hidden meanwhile.
    Q_INVOKABLE void take(bool edit, QQuickItem* outOfTheWay);
    Q_INVOKABLE void open();
    /// Puts it into a draft. Nothing is sent.
    void attachTo(const QString& conversation);
    Q_INVOKABLE void remove();

signals:
    void attachRequested();
    void attached();

private:
    Task<> capture(bool edit, QPointer<QWindow> hidden);

    QString m_path;
    bool m_canTake = true;
    bool m_canEdit = true;
    bool m_busy = false;
};

} // namespace cere::ui
