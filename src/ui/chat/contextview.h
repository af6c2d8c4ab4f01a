#pragma once

#include "ui/chat/chatsession.h"

namespace cere::ui {

/// Where the next message will go, what goes with it, and roughly how large it is.
class ContextView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(cere::ui::ChatSession* chat MEMBER m_chat NOTIFY chatChanged)
    /// Each has a `label` and a `value`.
    Q_PROPERTY(QVariantList facts READ facts NOTIFY changed)
    Q_PROPERTY(QString caveat READ caveat NOTIFY changed)
public:
    ContextView();

    QVariantList facts() const;
    QString caveat() const;

signals:
    void chatChanged();
    void changed();

private:
    QString destination() const;
    QString draftSize() const;

    ChatSession* m_chat = nullptr;
};

} // namespace cere::ui
