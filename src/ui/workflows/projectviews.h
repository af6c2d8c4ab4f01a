#pragma once

#include "ui/workflows/jobview.h"

namespace cere::ui {

class ChatSession;

/// An edit stays, through leaving the page or the project, until it is saved or discarded.
class CapsuleView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Project page")
    Q_PROPERTY(QVariantMap capsule READ capsule NOTIFY changed)
    Q_PROPERTY(bool edited READ isEdited NOTIFY changed)
public:
    CapsuleView(BrokerLink& link, ChatSession& chat, QObject* parent) : JobView(link, parent), m_chat(chat) {}

    QVariantMap capsule() const { return m_edits.value(m_project, m_stored).toVariantMap(); }
    bool isEdited() const { return m_edits.contains(m_project); }
    void open(const QString& project);
    Q_INVOKABLE void edit(const QString& part, const QString& text);
    Q_INVOKABLE void save();
    /// After a conflict. The other editor's text stays as the revision before.
    Q_INVOKABLE void saveAsNewest();
    Q_INVOKABLE void discard();
    Q_INVOKABLE void resume();

signals:
    void changed();
    void drafted();

private:
    ChatSession& m_chat;
    QString m_project;
    QJsonObject m_stored;
    QHash<QString, QJsonObject> m_edits;
};

class RecipeView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Project page")
    Q_PROPERTY(QVariantList recipes MEMBER m_recipes NOTIFY listed)
    Q_PROPERTY(QVariantMap chosen MEMBER m_chosen NOTIFY chosenChanged)
    Q_PROPERTY(QVariantMap inputs MEMBER m_inputs NOTIFY changed)
    Q_PROPERTY(QString preview MEMBER m_preview NOTIFY changed)
public:
    RecipeView(BrokerLink& link, ChatSession& chat, QObject* parent) : JobView(link, parent), m_chat(chat) {}

    void refresh();
    Q_INVOKABLE void choose(const QVariantMap& recipe);
    Q_INVOKABLE void setInput(const QString& name, const QString& value);
    Q_INVOKABLE void review(int seconds);
    Q_INVOKABLE void dropPreview();
    /// To the open conversation, or to the one that is being set up.
    Q_INVOKABLE void send();

signals:
    void listed();
    void chosenChanged();
    void changed();

private:
    void sendTo(const QString& conversation);

    ChatSession& m_chat;
    QVariantList m_recipes;
    QVariantMap m_chosen;
    QVariantMap m_inputs;
    QJsonObject m_order;
    QString m_preview;
};

class ResultView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Project page")
    Q_PROPERTY(QVariantMap result MEMBER m_result NOTIFY changed)
    Q_PROPERTY(QStringList scripts MEMBER m_scripts NOTIFY changed)
    Q_PROPERTY(QString preview MEMBER m_preview NOTIFY changed)
    Q_PROPERTY(bool checking MEMBER m_checking NOTIFY changed)
public:
    ResultView(BrokerLink& link, ChatSession& chat, QObject* parent);

    void refresh();
    /// With no script, the preview is dropped.
    Q_INVOKABLE void review(const QString& script);
    Q_INVOKABLE void runCheck();
    Q_INVOKABLE void stopCheck();
    Q_INVOKABLE void showMessage(qint64 message);
    /// Opens its folder, since opening the file itself might run it.
    Q_INVOKABLE void showFile(const QString& file);

signals:
    void changed();

private:
    Then showIfStillOpen();

    ChatSession& m_chat;
    QVariantMap m_result;
    QStringList m_scripts;
    QJsonObject m_order;
    QString m_preview;
    bool m_checking = false;
};

/// The Project page, which follows the open conversation.
class ProjectView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(QString project READ shownProject NOTIFY changed)
    Q_PROPERTY(cere::ui::CapsuleView* capsule MEMBER m_capsule CONSTANT)
    Q_PROPERTY(cere::ui::RecipeView* recipe MEMBER m_recipe CONSTANT)
    Q_PROPERTY(cere::ui::ResultView* result MEMBER m_result CONSTANT)
public:
    ProjectView(BrokerLink& link, ChatSession& chat, QObject* parent);

    QString shownProject() const;
    /// Reads everything anew, and keeps up for as long as `page` lives.
    void followWhile(QObject* page);

signals:
    void changed();
    void chatRequested();

private:
    void refresh();

    ChatSession& m_chat;
    QString m_project;
    QString m_conversation;
    bool m_wasBusy = false;
    CapsuleView* m_capsule;
    RecipeView* m_recipe;
    ResultView* m_result;
};

} // namespace cere::ui
