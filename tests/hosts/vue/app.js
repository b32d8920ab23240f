import "mixture-density";
import { createApp, ref } from "vue/dist/vue.esm-browser.prod.js";

const app = createApp({
  setup() {
    const [isHeld, data, model] = [ref(false), ref(null), ref(null)];
    const keep = ({ target, detail }) => {
      [data.value, model.value] = [target.data, detail];
    };
    return { isHeld, data, model, keep };
  },
  template: `
    <label><input type="checkbox" v-model="isHeld"> Hold</label>
    <mixture-density :paused="isHeld" :hidden-units="[16, 16]" @done="keep" />
    <mixture-density v-if="model" id="copy" :data="data" :model="model" />`,
});
app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith("mixture-density");
app.mount("#app");
