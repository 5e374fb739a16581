/* A sound card's mixer, as a plugin for the real ALSA. Each write is noted in the file that LEVELS names. */
#include <alsa/asoundlib.h>
#include <alsa/control_external.h>

/* Speaker goes from -60 to +6 dB. Headphone has no decibels. */
static const char *NAMES[] = {"Speaker Playback Volume", "Speaker Playback Switch", "Headphone Playback Volume",
                              "Mic Playback Volume"};
static long levels[] = {40, 0, 10, 0};
static const unsigned DECIBELS[] = {SND_CTL_TLVT_DB_SCALE, 8, -6000, 100};

static int count(snd_ctl_ext_t *card) { return 4; }

static int list(snd_ctl_ext_t *card, unsigned key, snd_ctl_elem_id_t *id) {
    snd_ctl_elem_id_set_interface(id, SND_CTL_ELEM_IFACE_MIXER);
    snd_ctl_elem_id_set_name(id, NAMES[key]);
    return 0;
}

static snd_ctl_ext_key_t find(snd_ctl_ext_t *card, const snd_ctl_elem_id_t *id) {
    for (int key = 0; key < 4; key++)
        if (!strcmp(NAMES[key], snd_ctl_elem_id_get_name(id))) return key;
    return SND_CTL_EXT_KEY_NOT_FOUND;
}

static int describe(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, int *type, unsigned *access, unsigned *channels) {
    *type = key == 1 ? SND_CTL_ELEM_TYPE_BOOLEAN : SND_CTL_ELEM_TYPE_INTEGER;
    *access = SND_CTL_EXT_ACCESS_READWRITE | (key ? 0 : SND_CTL_EXT_ACCESS_TLV_READ);
    *channels = 1;
    return 0;
}

static int range(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, long *least, long *most, long *step) {
    *least = 0, *most = 66, *step = 1;
    return 0;
}

static int get(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, long *level) {
    *level = levels[key];
    return 0;
}

static int set(snd_ctl_ext_t *card, snd_ctl_ext_key_t key, long *level) {
    FILE *notes = fopen(getenv("LEVELS"), "a");
    fprintf(notes, "%s=%ld\n", NAMES[key], levels[key] = *level);
    fclose(notes);
    return 1;
}

SND_CTL_PLUGIN_DEFINE_FUNC(card) {
    static const snd_ctl_ext_callback_t callbacks = {
        .elem_count = count, .elem_list = list, .find_elem = find, .get_attribute = describe,
        .get_integer_info = range, .read_integer = get, .write_integer = set};
    static snd_ctl_ext_t card = {.version = SND_CTL_EXT_VERSION, .poll_fd = -1, .callback = &callbacks, .tlv.p = DECIBELS};
    int error = snd_ctl_ext_create(&card, name, mode);
    *handlep = card.handle;
    return error;
}
SND_CTL_PLUGIN_SYMBOL(card);
