#pragma once

#include "ui/companion/pet.h"
#include "ui/moodsource.h"
#include "ui/waitingcount.h"

namespace cere::ui {

/// Makes her body and her portraits act out what the broker and its conversations are doing.
class Reactions : public QObject {
public:
    Reactions(Pet& pet, ViewModels& models);

private:
    Cue situation(const QString& onlyConversation = {}) const;
    void update();
    void endTurn(const protocol::Conversation& conversation);

    Pet& m_pet;
    const ViewModels& m_models;
    MoodSource m_mood;
    WaitingCount m_waiting;
};

} // namespace cere::ui
